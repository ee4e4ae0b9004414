"""The papers whose formulas the product uses."""

from epsilon_desk.findings import Source

LAPLACE = Source(
    "Dwork, McSherry, Nissim and Smith (2006), "
    "Calibrating Noise to Sensitivity in Private Data Analysis"
)
GAUSSIAN = Source(
    "Balle and Wang (2018), Improving the Gaussian Mechanism for Differential Privacy: "
    "Analytical Calibration and Optimal Denoising"
)
ADVANCED_COMPOSITION = Source(
    "Dwork, Rothblum and Vadhan (2010), Boosting and Differential Privacy"
)
OPTIMAL_COMPOSITION = Source(
    "Kairouz, Oh and Viswanath (2015), The Composition Theorem for Differential Privacy"
)
