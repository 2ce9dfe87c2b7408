from gallery.shell import Shell

Shell().start()
