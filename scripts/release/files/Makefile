# Nothing is compiled. An upload may lose the execute bits, so they are set here.
main: launcher.sh
	cp logic-$$(uname -m) logic
	cp launcher.sh main
	chmod 755 logic main
