from fissura.cli.main import main

main(prog_name="fissura")
