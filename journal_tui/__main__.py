from journal_tui.cli import main

main()
