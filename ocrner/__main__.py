from ocrner.cli import main

main()
