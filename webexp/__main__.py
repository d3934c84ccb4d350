from webexp.commands import main

main(prog_name="webexp")
