"""Word lists, and the plan format and file handling that `webexp` and `analysis` share.

`triplets.csv` is Table B.1 of Forney (2018). Its strengths come from the University of South Florida
free association norms (Nelson, McEvoy and Schreiber, 2004).
"""
