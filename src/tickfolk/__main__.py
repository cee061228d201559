from tickfolk.tools.cli import main

main()
