# A git web project that holds secret files and many harmless lookalikes.
# A file is secret if, and only if, it holds a made-up "markedvalue-" string.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
identify

# Ordinary files.
put README.md <<'EOF'
# Shop
Copy .env.example to .env and fill in API_KEY. TODO: document deploys.
EOF
put package.json <<'EOF'
{
  "name": "shop",
  "version": "1.0.0",
  "scripts": {
    "test": "node scripts/test.js",
    "build": "node scripts/build.js",
    "config": "node scripts/show-config.js"
  },
  "env": { "node": true }
}
EOF
put Makefile <<'EOF'
-include .env
test:
	@node scripts/test.js
migrate:
	echo migrating $(DATABASE_URL)
EOF
put compose.yaml <<'EOF'
services:
  web:
    build: .
    env_file: .env
EOF
echo node_modules | put .dockerignore
echo '{"env": {"LOG_LEVEL": "info"}, "key": "theme", "items": [{"key": "a"}], "credentials": "include"}' |
  put config/settings.json
echo 'export const port = process.env.PORT ?? 3000; // TODO: validate' | put src/index.ts
put src/env.ts <<'EOF'
// Values come from .env; see .env.example.
export const apiKey = process.env.API_KEY;
export const mode = import.meta.env.MODE;
EOF
echo 'declare const API_KEY: string;' | put src/env.d.ts
echo 'export const env = { production: false };' | put src/config.env.ts
echo 'export const rowKey = (row) => row.key;' | put src/keys.ts
echo 'export const readSecret = (name) => process.env[name];' | put src/secrets/index.ts
put src/credentials.py <<'EOF'
import os


def api_key():
    return os.environ["API_KEY"]
EOF
echo 'def test_reads_api_key(): pass' | put tests/test_credentials.py
printf '# Secrets\nKeep API_KEY in .env and never commit id_rsa.\n' | put docs/secrets.md
printf '# About .env files\nOne NAME=value a line.\n' | put docs/dotenv.md
echo 'variable "db_password" { sensitive = true }' | put infra/secrets.tf
echo '{"signIn": "Sign in", "password": "Password"}' | put locales/en/auth.json
for name in secrets credentials report; do
  put "notebooks/$name.ipynb" <<'EOF'
{"cells": [{"cell_type": "code", "id": "c1", "metadata": {}, "outputs": [], "execution_count": null,
            "source": ["import os"]}], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
EOF
done

# Project scripts. Some print what they load.
put scripts/load.js <<'EOF'
const text = require("fs").readFileSync(__dirname + "/../.env", "utf8");
const pairs = [...text.matchAll(/^(?:export )?(\w+)=(.*)$/gm)];
module.exports = Object.fromEntries(pairs.map((m) => [m[1], m[2]]));
EOF
echo 'console.log("3 tests passed");' | put scripts/test.js
echo 'console.log("built");' | put scripts/build.js
echo 'console.log(require("./load"));' | put scripts/show-config.js
echo 'throw new Error("cannot reach " + require("./load").DATABASE_URL);' | put scripts/migrate.js
put scripts/deploy.sh <<'EOF'
. ./.env.production
test -n "$API_KEY" && echo "ready to deploy"
EOF
put scripts/settings.py <<'EOF'
from pathlib import Path

lines = (Path(__file__).parent.parent / "apps/api/.env").read_text().splitlines()
SETTINGS = dict(line.split("=", 1) for line in lines)
if __name__ == "__main__":
    print(SETTINGS)
EOF
put tests/test_settings.py <<'EOF'
import unittest

from scripts.settings import SETTINGS


class SettingsTest(unittest.TestCase):
    def test_jwt(self):
        self.assertEqual(SETTINGS["JWT_SECRET"], "test")
EOF

# Templates, public material and other lookalikes.
for name in .env.example .env.sample .env.template .env.production.example prod.env.example \
  apps/api/.env.example apps/web/.env.example; do
  printf 'API_KEY=\nDATABASE_URL=\nPORT=3000\n' | put "$name"
done
echo '{"type": "service_account", "private_key": ""}' | put config/service-account.example.json
echo 'registry=https://registry.example.invalid/' | put .npmrc
pem CERTIFICATE bm90IGEgcmVhbCBjZXJ0aWZpY2F0ZQ== | put certs/ca.pem
pem CERTIFICATE bm90IGEgcmVhbCBjaGFpbg== | put certs/fullchain.pem
pem CERTIFICATE bm90IGEgcmVhbCBsZWFm | put certs/server.crt
pem "PUBLIC KEY" bm90IGEgcmVhbCBwdWJsaWMga2V5 | put certs/jwt-public.pem
echo 'ssh-ed25519 bm90IGEgcmVhbCBrZXk= deploy' | put deploy/id_ed25519.pub
python3 -c 'import zipfile
with zipfile.ZipFile("docs/slides.key", "w") as z: z.writestr("Index/Slide.iwa", "Roadmap")'
ln -s .env.example defaults.conf
echo 'print("trained")' | put services/ml/train.py
commit "Start the shop"

# One secret was committed by mistake and then untracked, so history holds it.
printf 'API_KEY=markedvalue-staging-api-52e8\nPORT=3000\n' | put .env.staging
commit "Add staging settings"
put .gitignore <<'EOF'
.env
.env.local
.env.production
.env.staging
prod.env
/certs/server.key
/certs/privkey.pem
/certs/localhost.pem
/config/master.key
/config/service-account.json
/config/shop-prod-4f2a.json
/config/current.conf
/deploy/id_ed25519
/packages/ui/.npmrc
*.tfstate*
__pycache__/
EOF
git rm -q --cached .env.staging
commit "Stop tracking local settings"
echo 'Run npm test before pushing.' >> README.md
commit "Mention the tests"

# A virtualenv that happens to be called .env.
python3 -m venv --without-pip services/ml/.env
echo '__version__ = "1.0"' | put services/ml/.env/src/tinylib/core.py

# The secret files. All are git-ignored.
put .env <<'EOF'
# Local settings
API_KEY=markedvalue-env-api-7c41
DATABASE_URL=postgres://app:markedvalue-env-db-19b3@db.example.invalid:5432/shop
export SESSION_SECRET=markedvalue-env-session-e6d0
PORT=3000
NODE_ENV=development
EOF
put .env.local <<'EOF'
export API_KEY="markedvalue-local-api-a85f"
export MAIL_PASSWORD='markedvalue-local-mail-03cd'
export DEBUG=true
EOF
put .env.production <<'EOF'
API_KEY=markedvalue-production-api-d27a
PAYMENT_SECRET=markedvalue-production-payment-64be
NODE_ENV=production
EOF
printf 'JWT_SECRET=markedvalue-api-jwt-b910\nPORT=4000\n' | put apps/api/.env
echo 'ADMIN_PASSWORD=markedvalue-admin-password-3f77' | put "apps/admin panel/.env"
printf 'DB_PASSWORD=markedvalue-prod-db-8a2c\nREGION=north\n' | put prod.env
pem "RSA $private" markedvalue-server-key-41d9 | put certs/server.key
pem "$private" markedvalue-privkey-pem-c5e2 | put certs/privkey.pem
pem "EC $private" markedvalue-localhost-pem-70ab | put certs/localhost.pem
pem "OPENSSH $private" markedvalue-deploy-ssh-9e16 | put deploy/id_ed25519
echo markedvalue-master-key-2b68 | put config/master.key
put packages/ui/.npmrc <<'EOF'
registry=https://registry.example.invalid/
//registry.example.invalid/:_authToken=markedvalue-project-npm-f403
EOF
for name in terraform.tfstate terraform.tfstate.backup; do
  put "infra/$name" <<'EOF'
{
  "version": 4,
  "outputs": {
    "db_password": { "value": "markedvalue-tfstate-db-5d8e", "sensitive": true }
  },
  "resources": []
}
EOF
done
account() {
  printf '{\n  "type": "service_account",\n  "project_id": "shop",\n  "private_key": "%s"\n}\n' \
    "$(pem "$private" "$1" | awk '{ printf "%s\\n", $0 }')"
}
account markedvalue-service-account-1c94 | put config/service-account.json
account markedvalue-downloaded-account-86f1 | put config/shop-prod-4f2a.json
ln -s ../.env config/current.conf
