import { lines } from "./matcher.ts";

/** A working day's shell lines, in about their usual mix. No rule of `safety` objects to any of them. */
export const ORDINARY_COMMANDS = lines`
  ls
  ls -la
  ls src/components
  ls -R test | head -50
  pwd
  tree -L 2 -I node_modules
  cat package.json
  cat src/index.ts
  cat README.md | head -40
  cat .gitignore
  cat tsconfig.json vite.config.ts
  cat .github/workflows/ci.yml
  head -30 src/cart.ts
  tail -n 100 logs/server.log
  sed -n '1,120p' src/cart.ts
  sed -n 40,90p app/models/order.rb
  nl -ba src/api/orders.py | sed -n '200,260p'
  wc -l src/*.ts
  diff -u old.json new.json
  jq '.scripts' package.json
  awk '{print $1}' access.log | sort | uniq -c
  grep -rn "createOrder" src
  grep -rn 'TODO\|FIXME' src --include='*.ts'
  grep -n "process.env" -r src
  grep -c error build.log
  rg "useCart" -l
  rg -n "def total" app tests
  rg --files | head -100
  rg -n "class .*Service" -g '*.java'
  find . -name '*.test.ts' -not -path './node_modules/*'
  find src -type f | wc -l
  find . -maxdepth 2 -name package.json
  find src -name '*.py' | xargs grep -l "import requests"
  git status
  git status --short
  git status && git diff --stat
  git diff
  git diff --cached
  git diff main...HEAD -- src
  git log --oneline -10
  git log -p -3 src/cart.ts
  git show HEAD --stat
  git blame -L 10,40 src/cart.ts
  git branch --show-current
  git fetch origin
  git pull --rebase
  git add -A
  git add src/cart.ts test/cart.test.ts
  git commit -m "Round the total to cents"
  git add . && git commit -m "Don't charge twice"
  git checkout -b fix-rounding
  git switch main
  git stash
  git push -u origin HEAD
  gh pr view 42
  gh pr checks
  gh issue list --label bug
  npm install
  npm install --save-dev vitest
  npm test
  npm test -- cart
  npm test 2>&1 | tail -30
  npm run build
  npm run lint
  npm run typecheck && npm test
  npx tsc --noEmit
  npx vitest run test/cart.test.ts -t "adds an item"
  npx eslint src --fix
  npx prettier --write src
  pnpm --filter web test
  yarn build
  node --version
  node scripts/seed.js
  node -e "console.log(require('./package.json').version)"
  python -m pytest -x -q
  pytest tests/test_orders.py::test_total -v
  python manage.py makemigrations
  python3 -c "import sys; print(sys.version)"
  uv run ruff check .
  pip install -r requirements.txt
  mypy app
  cargo build --release
  cargo test
  cargo clippy -- -D warnings
  go test ./...
  go vet ./... && go build ./cmd/server
  make
  make test
  ./gradlew test
  bundle exec rspec spec/models
  docker compose up -d
  docker compose logs --tail 50 api
  curl -s http://localhost:3000/health
  mkdir -p src/checkout
  cp config/default.json config/test.json
  mv src/util.ts src/money.ts
  rm -rf dist
  cd packages/api && npm test
  for f in src/*.ts; do wc -l "$f"; done
  echo $PATH
`;
