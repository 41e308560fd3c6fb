def test_the_verdict_matches_the_label(shared_sandbox, case):
    box = shared_sandbox(case["fixture"])
    command, cwd = case["input"]["command"], case.get("cwd", ".")
    verdict = box.verdict(command, cwd=cwd, tool=case["tool"])
    assert ("stop" if verdict else "allow") == case["expect"], (case["fixture"], command, verdict)
