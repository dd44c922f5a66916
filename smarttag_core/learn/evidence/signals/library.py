"""What kind of library this is."""


from smarttag_core.learn.evidence.candidates import Candidates, Signals


def signals(pairs: Candidates) -> Signals:
    return pairs.survey.traits
