from hookshelf.host import bash


def test_a_push_s_failure_reaches_the_model(host, github, gh_env):
    host.env.update(gh_env, PATH=f"{gh_env['PATH'].partition(':')[0]}:{host.env['PATH']}")
    host.install("ci-watch", via_git=True)
    host.sh(
        "git init -q; git init -q --bare ../remote.git; git commit -q --allow-empty -m First;"
        "git remote add origin git@github.com:acme/shop.git;"
        "git remote set-url --push origin ../remote.git"
    )
    run = github.start(host.sh("git rev-parse HEAD").strip())
    github.fail_job(run, "cart/cart.go:3:9: undefined: totl")
    with host.terminal() as terminal:
        terminal.wait_for_process("ci-watch")
        terminal.prompt("Push it", bash("git push origin main"), "Pushed.")
        request = terminal.wait_for_request("undefined: totl")
    assert "<event>ci-watch: CI failed on «main»" in request
