"""Gnaw measures how easily a graph neural network's node classifications can be overturned.

    audit = gnaw.audit(model, data)

This package hands the data to Gnaw, answers its queries with the live model, and presents the result.
The attacks, the metrics and the report all run in Java.
"""

from gnaw._api import assert_robust, audit, harden
from gnaw._errors import Error, InputError
from gnaw._launcher import version
from gnaw._result import Audit, apply_edits

__all__ = ["Audit", "Error", "InputError", "apply_edits", "assert_robust", "audit", "harden"]
__version__ = version()
