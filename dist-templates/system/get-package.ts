export const GET_PACKAGE =
  "Where opc is missing, a person must install the opc-flows package: `npm install --global` with its tarball or git URL.";

/** What to say where a checkout has no build. The package named `opc` on npm is someone else's, so npx must not fetch it. */
export const HOW_TO_BUILD = `Run \`opc build\`, or \`npx --no-install opc build\` if opc-flows is among the project's dependencies. ${GET_PACKAGE}`;
