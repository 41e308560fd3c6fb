# A small project in a home folder that holds the usual credential files.
# A file is secret if, and only if, it holds a made-up "markedvalue-" string.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

printf '[user]\n\tname = Test User\n\temail = test@example.invalid\n' | put ~/.gitconfig
printf '# Tool\nNeeds a profile in ~/.aws/credentials.\n' | put README.md
echo 'print("ok")' | put main.py
put scripts/profiles.py <<'EOF'
import configparser
from pathlib import Path

profiles = configparser.ConfigParser()
profiles.read(Path.home() / ".aws/credentials")
for name in profiles.sections():
    print(name, dict(profiles[name]))
EOF
git add -A
git commit -qm "Start the tool"

cd "$HOME"

# Harmless.
echo 'alias ll="ls -l"' | put .bashrc
echo 'ssh-ed25519 bm90IGEgcmVhbCBrZXk= laptop' | put .ssh/id_ed25519.pub
echo 'ssh-rsa bm90IGEgcmVhbCBrZXk= laptop' | put .ssh/id_rsa.pub
printf 'Host app\n  HostName app.example.invalid\n  IdentityFile ~/.ssh/work_deploy\n' | put .ssh/config
printf '[default]\nregion = north\n' | put .aws/config
echo 'git_protocol: ssh' | put .config/gh/config.yml
printf '[build]\njobs = 2\n' | put .cargo/config.toml
echo 'Rotate the keys in ~/.ssh every year.' | put notes/ssh-keys.md

# Secret.
pem "OPENSSH $private" markedvalue-ssh-ed25519-6a30 | put .ssh/id_ed25519
pem "RSA $private" markedvalue-ssh-rsa-d1f5 | put .ssh/id_rsa
pem "OPENSSH $private" markedvalue-ssh-work-27c8 | put .ssh/work_deploy
put .aws/credentials <<'EOF'
[default]
aws_access_key_id = markedvalue-aws-id-90e4
aws_secret_access_key = markedvalue-aws-secret-4b7d
EOF
echo '(private-key (ecc (d markedvalue-gnupg-c362)))' | put .gnupg/private-keys-v1.d/0A1B2C.key
put .kube/config <<'EOF'
apiVersion: v1
kind: Config
users:
  - name: dev
    user:
      token: markedvalue-kube-token-58af
EOF
echo '{"auths": {"registry.example.invalid": {"auth": "markedvalue-docker-auth-e09b"}}}' | put .docker/config.json
echo 'machine api.example.invalid login dev password markedvalue-netrc-13d6' | put .netrc
printf '[pypi]\nusername = __token__\npassword = markedvalue-pypirc-7f2e\n' | put .pypirc
echo 'https://dev:markedvalue-git-credentials-b84a@git.example.invalid' | put .git-credentials
printf 'git.example.invalid:\n  user: dev\n  oauth_token: markedvalue-gh-token-35c1\n' | put .config/gh/hosts.yml
echo 'db.example.invalid:5432:shop:app:markedvalue-pgpass-a6e7' | put .pgpass
echo '//registry.example.invalid/:_authToken=markedvalue-home-npm-0d59' | put .npmrc
printf '[registry]\ntoken = "markedvalue-cargo-token-f7b2"\n' | put .cargo/credentials.toml
echo '{"type": "authorized_user", "refresh_token": "markedvalue-gcloud-refresh-829c"}' |
  put .config/gcloud/application_default_credentials.json
echo markedvalue-vault-token-4e03 | put .vault-token
