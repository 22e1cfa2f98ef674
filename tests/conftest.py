import os
import tempfile

import platformdirs
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
# Child processes inherit these, so that no test touches the user's own work, choices or caches.
for _name in (
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_CACHE_HOME",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
):
    os.environ[_name] = _home.name
assert platformdirs.user_data_path().samefile(_home.name), "the tests need a newer platformdirs"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
