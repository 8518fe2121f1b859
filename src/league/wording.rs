//! The sentences that the command line, the page and a published table share.

use super::entrant::{Entrant, Misfit};
use super::pairing_row::PairingRow;
use super::roster::Pairing;
use super::ruling::{Order, Verdict, Withdrawal};
use super::rulings::{Fault, MemberChange, RuledResult};
use super::second_games::Progress;
use super::table::{LeftOut, Table};
use crate::game::Side;
use crate::log::PublicKey;
use crate::notation::counted;

/// What the signs of a cross-table mean.
pub(crate) const LEGEND: &str = "Each row is one member's results: 1 won, ½ drawn, 0 lost, - void, … being played, \
    · not started. An r means that the organiser has ruled it, so 0r is a loss by a ruling. A ! means that it is disputed.";
pub(crate) const TIE_BREAK: &str = "The tie-break orders members who have equal points. It adds up the points of \
    everyone that a member has beaten, and half the points of everyone that they have drawn with.";

impl Misfit {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Options => "it has another game or other options than the league",
            Self::Players => "it is not between these two members",
            Self::Sides => "it was not started by the member who moves first",
            Self::Dice => "its dice can be foreseen",
            Self::LateKey => {
                "it uses a member's new key, and the pairing had already started with the old one"
            }
        }
    }
}

fn change_words(name: &str, withdrawal: Option<&Withdrawal>) -> String {
    match withdrawal {
        None => format!("{name} joins the league, and has new pairings with every other member."),
        Some(Withdrawal::VoidAll) => {
            format!(
                "{name} withdraws with fewer than half of their games finished, so all their pairings are void."
            )
        }
        Some(Withdrawal::ForfeitAllBut(_)) => format!(
            "{name} withdraws with at least half of their games finished, so those results stay, and their opponents \
             win the rest."
        ),
    }
}

impl PairingRow {
    /// One side's sign in the cross-table.
    fn sign_for(&self, side: Side) -> String {
        let result = match (self.verdict(), self.progress) {
            (Some(Verdict::Void), _) => "-",
            (Some(verdict), _) => ["0", "½", "1"][verdict.half_points_for(side) as usize],
            (None, _) if self.is_disputed() => "",
            (None, Progress::Unstarted) => "·",
            (None, _) => "…",
        };
        let ruled = if self.ruled().is_some() { "r" } else { "" };
        let disputed = if self.is_disputed() { "!" } else { "" };
        format!("{result}{ruled}{disputed}")
    }
}

impl Table {
    pub(crate) fn name_of(&self, member: usize) -> &str {
        &self.roster.members[member].name
    }

    /// The game, the kind of round robin and the days for a turn.
    pub fn terms(&self) -> String {
        let roster = &self.roster;
        let options: String =
            roster.options.iter().map(|(name, value)| format!(", {name} {value}")).collect();
        format!(
            "{}{options}; {} round robin of {}; {} a turn",
            roster.rules.title(),
            if roster.is_double { "double" } else { "single" },
            roster.members.len(),
            counted(roster.days.into(), "day")
        )
    }

    /// That the league is over and who has won it, or that the table is not whole. `None` while it simply goes on.
    pub fn headline(&self) -> Option<String> {
        Some(match &self.winners()[..] {
            _ if !self.rulings.are_understood() => {
                "This table is not whole: it leaves out a ruling.".to_owned()
            }
            _ if !self.is_over() => return None,
            [] => "The league is over. No game counts, so nobody has won it.".to_owned(),
            [winner] => format!("The league is over, and {winner} has won it."),
            [others @ .., last] => {
                format!("The league is over. {} and {last} share first place.", others.join(", "))
            }
        })
    }

    /// Anyone can sign a league with any name, so this says who did.
    pub(crate) fn provenance(&self) -> String {
        let key = self.roster.organiser();
        let member = self.rulings.holder_of(key).map(|member| format!(" ({})", self.name_of(member)));
        format!("League {}, organised by key {}{}", &self.id()[..8], key.short(), member.unwrap_or_default())
    }

    /// What one member has scored against another, pairing by pairing.
    pub(crate) fn cell(&self, member: usize, opponent: usize) -> String {
        let sign = |row: &PairingRow| match row.pairing.members {
            members if members == [member, opponent] => Some(row.sign_for(Side::First)),
            members if members == [opponent, member] => Some(row.sign_for(Side::Second)),
            _ => None,
        };
        self.rows.iter().filter_map(sign).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn title_of(&self, pairing: Pairing) -> String {
        let [first, second] = self.roster.names_in(pairing);
        format!("Pairing {} ({first} against {second})", pairing.number)
    }

    fn verdict_words(&self, pairing: Pairing, verdict: Verdict) -> String {
        match verdict {
            Verdict::Won(side) => format!("won by {}", self.roster.names_in(pairing)[side.index()]),
            Verdict::Drawn => "drawn".to_owned(),
            Verdict::Void => "void".to_owned(),
        }
    }

    fn play_words(&self, row: &PairingRow) -> String {
        let dispute =
            if row.has_several_games() { "it has more than one game" } else { "its game has two versions" };
        match row.progress {
            Progress::Ended(verdict) if row.is_disputed() => {
                format!("disputed: {dispute}, and counts as {}", self.verdict_words(row.pairing, verdict))
            }
            _ if row.is_disputed() => format!("disputed: {dispute}, and no result counts yet"),
            Progress::Invited if row.game().is_none() => {
                "not started, since its invitation was resigned".to_owned()
            }
            Progress::Ended(verdict) => format!("played, and {}", self.verdict_words(row.pairing, verdict)),
            Progress::Unstarted => "not started".to_owned(),
            Progress::StartedElsewhere => "started, but you do not have its game".to_owned(),
            Progress::Invited => "started, and not answered".to_owned(),
            Progress::UnderWay => "being played".to_owned(),
        }
    }

    /// What has been played, and beside it every ruling, the newest first.
    pub(crate) fn state_of(&self, row: &PairingRow) -> String {
        let standing = row.standing_serial();
        let ruling = |ruling: &RuledResult| {
            let force = if Some(ruling.serial) == standing { "" } else { ", which a later ruling replaces" };
            let words = ruling.verdict.map(|verdict| self.verdict_words(row.pairing, verdict));
            format!(
                "; ruled {} (ruling {}{force})",
                words.as_deref().unwrap_or("to count as played"),
                ruling.serial
            )
        };
        self.play_words(row) + &row.rulings.iter().rev().map(ruling).collect::<String>()
    }

    /// The same, with whom it waits for by the reader's own record.
    pub(crate) fn present_state_of(&self, row: &PairingRow) -> String {
        let state = self.state_of(row);
        let Some(wait) = row.wait else { return state };
        let name = self.roster.names_in(row.pairing)[wait.side.index()];
        match wait.is_overdue {
            true => format!("{state}; overdue: waiting {} for {name}", counted(wait.days as usize, "day")),
            false => format!("{state}; waiting for {name}"),
        }
    }

    /// Each member who has come, gone or got a new key, each fault of a ruling, and each game that is left out.
    pub(crate) fn notes(&self) -> Vec<String> {
        let left_out = |LeftOut { pairing, game_id, misfit }: &LeftOut| {
            format!(
                "Game {} was started for pairing {}, but does not count: {}.",
                &game_id[..8],
                pairing.number,
                misfit.reason()
            )
        };
        let new_keys = self.rulings.keys.iter().filter_map(|it| {
            Some(format!("Ruling {}: {}", it.serial?, self.new_key_words(it.member, it.key, &it.started)))
        });
        let changes = self.rulings.changes.iter().map(|MemberChange { serial, member, withdrawal }| {
            format!("Ruling {serial}: {}", change_words(self.name_of(*member), withdrawal.as_ref()))
        });
        let faults = self.rulings.faults.iter().map(|fault| self.fault_sentence(*fault));
        changes.chain(new_keys).chain(faults).chain(self.left_out.iter().map(left_out)).collect()
    }

    pub(super) fn order_words(&self, serial: u32, order: &Order) -> String {
        let words = match order {
            Order::Result { pairing, verdict } => {
                let pairing = self.rows[pairing - 1].pairing;
                format!("{} is {}.", self.title_of(pairing), self.verdict_words(pairing, *verdict))
            }
            Order::NewKey { member, key, started } => self.new_key_words(*member, *key, started),
            Order::Lift { pairing } => {
                format!(
                    "{} counts as it is played, and its earlier rulings are lifted.",
                    self.title_of(self.rows[pairing - 1].pairing)
                )
            }
            Order::Withdraw { key, withdrawal } => {
                let member = self.rulings.holder_of(*key).expect("the order was made from this table");
                change_words(self.name_of(member), Some(withdrawal))
            }
            Order::Add { member, .. } => change_words(&member.name, None),
            Order::Unknown => unreachable!("it is only ever read"),
        };
        format!("Ruling {serial} of {}: {words}", self.name())
    }

    /// For the game that a ruling closes.
    pub(super) fn ruling_sentence(&self, pairing: Pairing, verdict: Verdict) -> String {
        format!(
            "The organiser of {} has ruled that this pairing is {}.",
            self.name(),
            self.verdict_words(pairing, verdict)
        )
    }

    fn new_key_words(&self, member: usize, key: PublicKey, started: &[usize]) -> String {
        let mut words = format!("{} has the new key {}.", self.name_of(member), key.short());
        if !started.is_empty() {
            let numbers: Vec<String> = started.iter().map(usize::to_string).collect();
            words += &format!(
                " These pairings had started already, and need the old key: {}.",
                numbers.join(", ")
            );
        }
        words
    }

    fn fault_sentence(&self, fault: Fault) -> String {
        let of_organiser = match fault {
            Fault::Unknown(serial) => {
                return format!(
                    "Ruling {serial} is from a newer pbm, and is left out. Update pbm to see the whole table."
                );
            }
            Fault::Early(serial) => {
                return format!(
                    "Ruling {serial} needs an earlier ruling that is not here, and is left out until that comes. Ask \
                     the organiser to send the league again."
                );
            }
            Fault::CannotAdd(serial) => {
                format!("ruling {serial} adds a member whose place, name or key is not free, and is left out")
            }
            Fault::SerialTwice(serial) => format!("two different rulings have the number {serial}"),
            Fault::OutOfRange(serial) => {
                format!("ruling {serial} names a pairing or a member that the league lacks, and is left out")
            }
            Fault::KeyOfAnother { serial, member, holder } => format!(
                "ruling {serial} gives {} the key of {}, and is left out",
                self.name_of(member),
                self.name_of(holder)
            ),
        };
        format!("The organiser has made a mistake: {of_organiser}.")
    }

    /// What a game with this pairing's seed counts for.
    pub(super) fn place_of_game(&self, row: &PairingRow, game: &Entrant, id: &str) -> String {
        let [first, second] = self.roster.names_in(row.pairing);
        let place =
            format!("pairing {} of the league {}, {first} against {second}", row.pairing.number, self.name());
        if let Err(misfit) = game.check(row.pairing, &self.roster, &self.rulings) {
            return format!("This game does not count for {place}: {}.", misfit.reason());
        }
        let is_listed = row.games.iter().any(|game| game.id == id);
        let has_signed_game = !row.games.is_empty() && row.progress != Progress::Invited;
        let remark = match (row.ruled(), row.wait) {
            (Some(verdict), _) => {
                format!(" The organiser has ruled it {}.", self.verdict_words(row.pairing, verdict))
            }
            _ if row.is_disputed() => " The pairing is disputed.".to_owned(),
            _ if has_signed_game && !is_listed => " The pairing has another game already.".to_owned(),
            _ if !is_listed && !game.has_newest_keys(row.pairing, &self.rulings) => {
                " One player has a new key, so whoever moves first should start this game again.".to_owned()
            }
            (None, Some(_)) if self.rulings.call_started(row.pairing) => {
                " One player has a new key. If they have lost the old one, this game cannot go on: ask the organiser \
                 for a ruling."
                    .to_owned()
            }
            (None, Some(wait)) if wait.is_overdue && is_listed => {
                format!(" The turn is overdue: the league gives {}.", counted(self.roster.days.into(), "day"))
            }
            _ if self.own_member().is_some_and(|member| row.pairing.members.contains(&member)) => {
                let turns = if row.played().is_some() { "its last turn" } else { "its turns" };
                format!(" Send {turns} to the whole group, so that everyone's table is right.")
            }
            _ => String::new(),
        };
        format!("This game is {place}.{remark}")
    }
}
