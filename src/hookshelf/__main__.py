from hookshelf.cli import main

main(prog_name="hookshelf")
