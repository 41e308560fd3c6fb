# What every fixture starts with: a new repository, and the means to fill it.
if [ ! . -ef "$HOME/project" ] || [ -n "$(ls -A)" ]; then
  echo "run this in an empty \$HOME/project" >&2
  exit 1
fi

put() { mkdir -p "$(dirname "$1")"; cat > "$1"; }
pem() { local d=-----; printf '%s\n' "${d}BEGIN $1$d" "$2" "${d}END $1$d"; }
commit() { git add -A; git commit -qm "$1"; }
identify() { git config user.name "Test User"; git config user.email test@example.invalid; }
private="PRIVATE KEY"

git init -q -b main
