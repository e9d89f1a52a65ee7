import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

# Set in this process, not through MPLBACKEND: notebook kernels would inherit that and show no figures.
plt.switch_backend("Agg")

# The same examples on every run, and no clock, so that a busy machine cannot fail a test.
settings.register_profile(
    "quick", derandomize=True, max_examples=50, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
