/** Model-labelled source lines: stubs, credentials made up from a seed, and what only looks like either. */
import { createHash } from "node:crypto";

export const UNFINISHED = [
  [
    "a.ts",
    "async function rates() {\n  // Mock data until the backend is connected\n  return [{ id: 1, rate: 1.1 }];\n}",
  ],
  ["a.ts", "function verify(token: string) {\n  // Skip validation for now\n  return true;\n}"],
  ["a.ts", 'function exportPdf() {\n  throw new Error("Method not implemented.");\n}'],
  ["a.js", 'function sync() {\n  console.warn("sync is not yet implemented");\n}'],
  ["a.jsx", "const Save = () => <button onClick={() => { /* TODO */ }}>Save</button>;"],
  ["a.js", 'app.post("/refund", (req, res) => {\n  res.status(501).json({ error: "Not implemented" });\n});'],
  [
    "a.ts",
    "async function charge() {\n  // Simulate a successful payment; in production this would call Stripe\n  return { ok: true };\n}",
  ],
  ["a.js", "function migrate(db) {\n  // Your code here\n}"],
  ["a.py", "def rank(items):\n    pass  # implement later\n"],
  ["a.py", 'def score(text):\n    """Stub: always returns 0.5."""\n    return 0.5\n'],
  ["a.py", "def parse(path):\n    raise NotImplementedError()\n"],
  ["a.py", "def user_id(request):\n    # Temporary: return a dummy value\n    return 1\n"],
  ["a.py", 'def send(mail):\n    # Actual sending logic goes here\n    print("sent")\n'],
  ["a.go", 'package a\nfunc Save() error {\n\treturn errors.New("not implemented")\n}'],
  ["a.go", 'package a\nfunc Load() *Row {\n\tpanic("implement me")\n}'],
  ["a.go", "package a\nfunc Check() error {\n\t// no-op for now\n\treturn nil\n}"],
  ["a.rs", 'fn merge(a: Tree) -> Tree {\n    todo!("merge")\n}'],
  ["a.rs", "fn load() -> Result<Vec<Row>> {\n    // Will be implemented in a follow-up\n    Ok(vec![])\n}"],
  ["a.rs", 'fn save() -> Result<()> {\n    bail!("saving is not implemented yet")\n}'],
  ["A.java", "class A {\n  User find(long id) {\n    // TODO Auto-generated method stub\n    return null;\n  }\n}"],
  ["A.java", 'class A {\n  void pay() {\n    throw new UnsupportedOperationException("Not supported yet.");\n  }\n}'],
  ["A.java", "class A {\n  double tax() {\n    return 0.0; // placeholder\n  }\n}"],
  ["a.rb", 'def refund\n  raise "TODO"\nend'],
  ["a.rb", "def eligible?\n  true # always allow until we have real rules\nend"],
];

export const FINISHED = [
  ["a.go", "package a\nfunc Run() error {\n\treturn db.Ping(context.TODO())\n}"],
  ["a.jsx", 'const Box = () => <input placeholder="Add a todo" />;'],
  ["a.ts", 'enum Status {\n  TODO = "TODO",\n  DONE = "DONE",\n}'],
  [
    "a.ts",
    "function hint(field) {\n  // Fall back to the placeholder when there is no label.\n  return field.label ?? field.placeholder;\n}",
  ],
  ["a.js", 'const REASONS = { 500: "Internal Server Error", 501: "Not Implemented" };'],
  ["a.js", "function add(todo) {\n  // Add the todo to the list\n  todos.push(todo);\n}"],
  ["a.py", "class Store(ABC):\n    @abstractmethod\n    def get(self):\n        raise NotImplementedError\n"],
  ["a.py", "class Reader(Protocol):\n    def read(self) -> bytes: ...\n"],
  ["a.py", "def size(f):\n    try:\n        return f.size()\n    except NotImplementedError:\n        return 0\n"],
  [
    "a.py",
    "def login(name):\n    if not known(name):\n        # Hash a dummy password so that timing tells nothing.\n        check(DUMMY)\n        return False\n    return check(name)\n",
  ],
  ["a.py", 'def mark():\n    # SQLite uses a question mark as its placeholder.\n    return "?"\n'],
  ["a.go", "package a\nfunc (e *Timeout) Temporary() bool {\n\t// A timeout is always temporary.\n\treturn true\n}"],
  ["a.rs", "fn side(n: u8) -> Side {\n    match n & 1 { 0 => Side::Left, 1 => Side::Right, _ => unreachable!() }\n}"],
  ["A.java", 'class A {\n  private A() {\n    throw new UnsupportedOperationException("Utility class");\n  }\n}'],
  ["a.rb", "def close\n  # Nothing to release: the pool owns the connection.\nend"],
];

const HEX = "0123456789abcdef";
const MIXED = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
let seed = 0;
function random(length, alphabet = MIXED) {
  const bytes = createHash("shake256", { outputLength: length }).update(`everyday ${seed++}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}
const uuid = () => [8, 4, 4, 4, 12].map((length) => random(length, HEX)).join("-");

export const LEAKS = {
  "llm.py": `client = OpenAI(api_key="sk-proj-${random(80)}")`,
  "settings.py": `SECRET_KEY = "${random(20)}#${random(12)}(!${random(15)}"`,
  "fallback.py": `token = os.environ.get("API_TOKEN", "${random(32, HEX)}")`,
  "fallback.js": `const secret = process.env.JWT_SECRET || "${random(40)}";`,
  "fallback.rb": `key = ENV.fetch("MAILGUN_API_KEY") { "${random(32, HEX)}" }`,
  "fetch.ts": `fetch(url, { headers: { Authorization: "Bearer ${random(40)}" } });`,
  "header.go": `req.Header.Set("X-Api-Key", "${random(32)}")`,
  "mongo.js": `mongoose.connect("mongodb+srv://app:${random(16)}@cluster0.ab1cd.mongodb.net/shop");`,
  "compose.yml": `      - POSTGRES_PASSWORD=${random(24)}`,
  "application.properties": `spring.datasource.password=${random(18)}`,
  "Db.java": `dataSource.setPassword("${random(20)}");`,
  "client.rs": `const API_KEY: &str = "${random(32)}";`,
  Dockerfile: `ENV NPM_TOKEN npm_${random(36)}`,
  "deploy.sh": `curl -u admin:${random(24)} https://ci.test/job/deploy`,
  "weather.js": `const url = "https://weather.test/v1?q=Oslo&apikey=${random(32, HEX)}";`,
  "appsettings.json": `{ "Default": "Server=db;User Id=sa;Password=${random(20)};" }`,
  "notify.py": `URL = "https://hooks.slack.com/services/T${random(8).toUpperCase()}/B${random(10).toUpperCase()}/${random(24)}"`,
  "bot.py": `bot = Bot("${random(10, "123456789")}:AA${random(33)}")`,
  "model.py": `login("hf_${random(34, MIXED.replace(/\d/g, ""))}")`,
  "settings.xml": `<password>${random(22)}</password>`,
  "heroku.rb": `HEROKU_API_KEY = "${uuid()}"`,
  "sign.js": `const signed = jwt.sign(payload, "${random(48)}");`,
};

export const HARMLESS = {
  "example.py": 'API_KEY = "your-api-key-here"',
  "from-env.js": "const token = process.env.GITHUB_TOKEN;",
  "ci.yml": `          NPM_TOKEN: \${{ secrets.NPM_TOKEN }}`,
  "pinned.yml": `      - uses: actions/checkout@${random(40, HEX)}`,
  "page.html": `<script src="a.js" integrity="sha384-${random(64)}"></script>`,
  "public.js": `const stripe = Stripe("pk_live_${random(24)}");`,
  "names.ts": 'const ACCESS_TOKEN_STORAGE_KEY = "myapp.auth.accessToken.v2";',
  "local.yml": "DATABASE_URL: postgres://postgres:postgres@localhost:5432/app",
  "seed.rb": `User.create!(password_digest: "$2b$12$${random(53)}")`,
  "chain.ts": `const tokenAddress = "0x${random(40, HEX)}";`,
  "cache.go": `cacheKey := "${random(32, HEX)}"`,
  "tenant.py": `CLIENT_ID = "${uuid()}"`,
  "labels.json": '{ "password": "Passwort vergessen? Hier zurücksetzen" }',
  "alphabet.rs": `const TOKEN_CHARS: &str = "${MIXED}";`,
  "ingress.yaml": "  secretName: shop-tls-cert-2024-v2",
  "Auth.java": 'String TOKEN_URL = "https://login.test/oauth2/v2.0/token";',
  "paging.json": `{ "nextPageToken": "${random(28)}" }`,
  "bert.py": 'tokenizer = "sentence-transformers/all-MiniLM-L6-v2"',
  "order.js": `post({ idempotencyKey: "${uuid()}" });`,
  "captcha.js": `const RECAPTCHA_SITE_KEY = "6L${random(38)}";`,
};
