import { serve } from "./server.js";

const { url } = await serve();
console.log(`Play at ${url} (Ctrl+C stops)`);
