const sides = [`${"<".repeat(7)} HEAD`, "  - run: npm test", "=".repeat(7), "  - run: make", `${">".repeat(7)} main`];

export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", `steps:\n${sides.join("\n")}\n`);
