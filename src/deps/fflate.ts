export { unzipSync, zipSync } from "npm:fflate@0.8.4";
