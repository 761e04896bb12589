export default (sandbox) => sandbox.write("../private.md", "Not for the build.\n");
