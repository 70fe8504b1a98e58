export { Help } from "npm:commander@15.1.0";
