"""What the controls edit beside the scenario. It stays in the tab, and is in no link or file."""

from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.ledger.requests import Request
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.trials.settings import Demands, Settings


class Drafts(Inputs):
    request: Request = Request()
    release: Draft = Draft()
    good_enough: GoodEnough = GoodEnough()
    hiding: HidingRule = HidingRule()
    trial: Settings = Settings()
    demands: Demands = Demands()
