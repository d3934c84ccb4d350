"""The sources that a document may cite. It lists those to which its text links."""

from analysis.report.blocks import Reference
from analysis.report.text import italic, link

FORNEY = link("Forney (2018)")

REFERENCES = (
    Reference(
        "Forney, 2018",
        "Forney, A. (2018). "
        f"{italic('A framework for empirical counterfactuals, or for all intents, a purpose')} "
        "[Doctoral dissertation, University of California, Los Angeles]. eScholarship.",
    ),
    Reference(
        "Johansen, 1980",
        "Johansen, S. (1980). The Welch-James approximation to the distribution of the residual sum of "
        f"squares in a weighted linear regression. {italic('Biometrika, 67')}(1), 85–92.",
        "https://doi.org/10.1093/biomet/67.1.85",
    ),
    Reference(
        "Nelson et al., 2004",
        "Nelson, D. L., McEvoy, C. L., & Schreiber, T. A. (2004). The University of South Florida free "
        "association, rhyme, and word fragment norms. "
        f"{italic('Behavior Research Methods, Instruments, & Computers, 36')}(3), 402–407.",
        "https://doi.org/10.3758/BF03195588",
    ),
    Reference(
        "Rouder et al., 2009",
        "Rouder, J. N., Speckman, P. L., Sun, D., Morey, R. D., & Iverson, G. (2009). Bayesian "
        f"{italic('t')} tests for accepting and rejecting the null hypothesis. "
        f"{italic('Psychonomic Bulletin & Review, 16')}(2), 225–237.",
        "https://doi.org/10.3758/PBR.16.2.225",
    ),
    Reference(
        "Simonsohn, 2015",
        "Simonsohn, U. (2015). Small telescopes: Detectability and the evaluation of replication results. "
        f"{italic('Psychological Science, 26')}(5), 559–569.",
        "https://doi.org/10.1177/0956797614567341",
    ),
)
