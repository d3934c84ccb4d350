"""What participants are asked besides the quiz. One declaration gives the form, the export and erasure."""
