"""One module for each section of the report. `analysis.report.document` puts them in order."""
