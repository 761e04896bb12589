import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const PAGE = `<!doctype html>
<title>Basket</title>
<p>Total: <output id="total"></output></p>
<script type="module" src="/basket.js"></script>`;

const ITEMS = [
  { name: "Tea", price: 3, quantity: 3 },
  { name: "Honey", price: 4, quantity: 1 },
];

const routes = new Map([
  ["/", ["text/html", PAGE]],
  ["/basket.js", ["text/javascript", readFileSync("basket.js")]],
  ["/items", ["application/json", JSON.stringify(ITEMS)]],
]);

createServer((request, reply) => {
  const [type, body] = routes.get(request.url) ?? [];
  reply.writeHead(type ? 200 : 404, { "content-type": type ?? "text/plain" }).end(body);
}).listen(process.env.PORT, "127.0.0.1");
