from commfind.cli import main

main()
