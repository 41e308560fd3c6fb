NAME = "permission-whistle"
