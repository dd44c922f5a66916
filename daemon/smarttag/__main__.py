from smarttag.cli.main import main

main()
