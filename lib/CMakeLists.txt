launchlint_add_subfolders()
