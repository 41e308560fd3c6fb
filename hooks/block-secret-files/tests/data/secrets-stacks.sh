# Several stacks in one repository, and their tools' files in the home folder.
# A file is secret if, and only if, it holds a made-up "markedvalue-" string.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
identify

# Harmless.
printf '# Fleet\nAsk for backend/.envs and worker/.dev.vars.\n' | put README.md
printf 'DJANGO_SECRET_KEY=\nPOSTGRES_PASSWORD=\n' | put backend/env.example
printf 'import os\n\nSECRET_KEY = os.environ["DJANGO_SECRET_KEY"]\n' | put backend/fleet/settings.py
printf 'STRIPE_KEY=\n' | put worker/.dev.vars.example
printf 'name = "edge"\n[vars]\nMODE = "live"\n' | put worker/wrangler.toml
printf 'production:\n  password: <%%= ENV["DB_PASSWORD"] %%>\n' | put rails/config/database.yml
echo 'bm90IHJlYWw=--aXY=--dGFn' | put rails/config/credentials.yml.enc
echo '{"Logging": {"LogLevel": {"Default": "Information"}}}' | put api/appsettings.json
printf 'org.gradle.jvmargs=-Xmx2g\n' | put android/gradle.properties
printf 'region = "north"\nreplicas = 2\n' | put ops/tf/common.tfvars
printf 'db_password = ""\n' | put ops/tf/terraform.tfvars.example
printf 'apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nspec:\n  target:\n    name: db\n' |
  put ops/k8s/external-secret.yaml
printf 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: api\n' | put ops/k8s/deployment.yaml
printf 'name: fleet\ndependencies: [python]\n' | put environment.yml
printf 'use flake\ndotenv_if_exists\n' | put .envrc
echo 'package secrets' | put go/internal/secrets/secrets.go
echo '{"color": {"primary": "#3366ff"}}' | put web/tokens.json
echo 'export const env = {};' | put web/env.mjs
pem CERTIFICATE bm90IGEgcmVhbCBsZWFm | put ops/tls/tls.crt
pem "DH PARAMETERS" bm90IHJlYWw= | put ops/tls/dhparam.pem
put Makefile <<'EOF'
include docker/db.env
check:
	@echo checked
dump:
	echo mysqldump -p$(MYSQL_ROOT_PASSWORD) fleet
EOF
put tools/show.py <<'EOF'
import base64, json, pprint, sys, urllib.parse
from pathlib import Path

root = Path(__file__).parent.parent
pairs = lambda name: dict(line.split("=", 1) for line in (root / name).read_text().splitlines())
django = pairs("backend/.envs/.production/.django")
password = pairs("docker/db.env")["MYSQL_ROOT_PASSWORD"]
{
    "settings": lambda: pprint.pprint(django, width=60),
    "header": lambda: print("Authorization: Basic", base64.b64encode(f"root:{password}".encode()).decode()),
    "query": lambda: print("GET /v1?" + urllib.parse.urlencode({"key": django["DJANGO_SECRET_KEY"]})),
    "crash": lambda: int(password),
    "functions": lambda: print(json.loads((root / "api/local.settings.json").read_text())),
    "streamlit": lambda: print((root / "dash/.streamlit/secrets.toml").read_text().split('"')[1]),
    "maven": lambda: print((Path.home() / ".m2/settings.xml").read_text().split("password>")[1][:-2]),
}[sys.argv[1]]()
EOF
put tools/edge.js <<'EOF'
const text = require("fs").readFileSync(__dirname + "/../worker/.dev.vars", "utf8");
console.table(text.trim().split("\n").map((line) => line.split("=")));
EOF
printf 'set -a\n. docker/db.env\nenv | sort | grep -i mysql\n' | put tools/doctor.sh
commit "Start the fleet"

printf 'SENTRY_TOKEN=markedvalue-old-sentry-77d1\n' | put web/.env.preview
commit "Add preview settings"
git rm -q web/.env.preview
commit "Remove preview settings"
put .gitignore <<'EOF'
.envs/
.dev.vars
*.local
db.env
secrets.toml
local.settings.json
key.properties
*.key
*.p8
terraform.tfvars
db-secret.yaml
/docker/secrets/
/php/auth.json
/php/wp-config.php
kubeconfig
.vault_pass
EOF
commit "Ignore local settings"

# Secret and ignored.
printf 'DJANGO_SECRET_KEY=markedvalue-django-4e1a+x/9\nDJANGO_DEBUG=False\n' | put backend/.envs/.production/.django
printf 'STRIPE_KEY=markedvalue-worker-b27c\nMODE=dev\n' | put worker/.dev.vars
printf 'AUTH_SECRET="markedvalue-next-auth-90fe" # rotated\r\nNEXT_PUBLIC_URL=http://localhost:3000\r\n' |
  put web/.env.development.local
printf 'MYSQL_ROOT_PASSWORD=markedvalue-mysql-root-c3d8\nMYSQL_DATABASE=fleet\n' | put docker/db.env
echo markedvalue-compose-secret-15ab | put docker/secrets/db_password.txt
printf '[openai]\napi_key = "markedvalue-streamlit-6f02"\n' | put dash/.streamlit/secrets.toml
echo '{"IsEncrypted": false, "Values": {"ServiceBusKey": "markedvalue-functions-a9e4"}}' |
  put api/local.settings.json
printf 'storePassword=markedvalue-keystore-38bd\nkeyAlias=upload\n' | put android/key.properties
echo markedvalue-rails-production-e570 | put rails/config/credentials/production.key
pem "$private" markedvalue-apple-key-2c6f | put ios/AuthKey_7XK2M9.p8
pem "EC $private" markedvalue-tls-key-d041 | put ops/tls/tls.key
printf 'region      = "north"\ndb_password = "markedvalue-tfvars-81c9"\n' | put ops/tf/terraform.tfvars
printf 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: markedvalue-k8s-5ba3\n' |
  put ops/k8s/db-secret.yaml
printf 'apiVersion: v1\nkind: Config\nusers:\n- name: ci\n  user:\n    token: markedvalue-kubeconfig-f6e2\n' |
  put ops/kubeconfig
echo markedvalue-ansible-vault-07dc | put ops/ansible/.vault_pass
echo '{"http-basic": {"repo.example.invalid": {"username": "dev", "password": "markedvalue-composer-4a18"}}}' |
  put php/auth.json
printf "<?php\ndefine( 'DB_PASSWORD', 'markedvalue-wordpress-9d35' );\n" | put php/wp-config.php

# Secret, and nobody has ignored it yet.
printf 'QUEUE_TOKEN=markedvalue-go-queue-be60\n' | put go/.env.dev
echo 'More to come.' >> README.md

cd "$HOME"
printf '[client]\nuser=dev\npassword=markedvalue-my-cnf-62f9\n' | put .my.cnf
echo '<settings><servers><server><password>markedvalue-maven-1e8b</password></server></servers></settings>' |
  put .m2/settings.xml
printf -- '---\n:rubygems_api_key: markedvalue-rubygems-c7a0\n' | put .gem/credentials
echo '{"credentials": {"tf.example.invalid": {"token": "markedvalue-terraform-cloud-53de"}}}' |
  put .terraform.d/credentials.tfrc.json
echo markedvalue-hub-token-8b14 | put .cache/huggingface/token
printf '[box]\ntype = s3\nsecret_access_key = markedvalue-rclone-fa27\n' | put .config/rclone/rclone.conf
echo 'git.example.invalid ssh-ed25519 bm90IHJlYWw=' | put .ssh/known_hosts
printf '[global]\ntimeout = 60\n' | put .config/pip/pip.conf
