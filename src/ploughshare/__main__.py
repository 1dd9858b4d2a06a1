from ploughshare.cli import main

main()
