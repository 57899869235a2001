from ludo_site.cli import main

main()
