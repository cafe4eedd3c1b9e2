"""Codes of version 1. Players have such codes, so every release must read them and deal the same."""

CODE = "06XM1SJD8RY00M218DJ3MFA49C040FJAAMZM4ET8101JM4G4B9QW7ASM5R"  # Zoë: 810 ms, 18 right, by voice
REPLY = (
    "06XM1SJD78XKMEST7CX3PEHV78XKMEST7CX3PEHV0C1BW506WYZ8XSCJP8406AGJ0HD6ZGXBGK8G"  # 美咲: 702 ms, by keys
)
OPENING = "Tr Tb Pb Pb", 2  # the tops, and the Ball's stack
CARDS = "3Tr 1Pb 3Pr 1Tr 3Tb 0Tr 1Tr 1Tr 0Tb 3Tr 0Tb 1Pr 1Tb 3Pr 1Pb 0Pr 0Tr 1Pr 1Pb 3Pr 3Tr 0Tb 3Tb 1Pr"


def card_of(deal):
    return f"{deal.stack}{deal.table.tops[deal.stack].code}"
