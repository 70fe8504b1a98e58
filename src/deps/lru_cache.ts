export { LRUCache } from "npm:lru-cache@11.6.8";
