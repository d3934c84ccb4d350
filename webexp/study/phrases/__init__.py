"""What the participants' pages say: the English catalogue, a study's changes to it, and their checks."""
