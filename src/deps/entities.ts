export { decodeHTML, decodeHTMLStrict } from "npm:entities@9.0.0/decode";
