from adventure.cli.main import program

program()
