//! The rules for an invitation that several keys have answered. A game begins when the host answers its guest.

use super::branch::Branch;
use super::judge::{Judge, worth};
use crate::game::Outcome;
use crate::log::{PublicKey, Seat};
use crate::referee::Fork;

/// What has become of the guests other than the one whose game stands.
#[derive(Debug, Clone, Default)]
pub(crate) struct OtherGuests {
    /// Each with whom the host has begun a game too, and its result.
    pub games: Vec<(PublicKey, Option<Outcome>)>,
    /// Whether the game that stands is a guest's own, and the host has answered only others.
    pub has_lost_seat: bool,
}

impl Branch<'_> {
    fn guest(&self) -> PublicKey {
        self.tip.log.key_of(Seat::Guest).expect("it is one guest's game")
    }

    fn seat_entry(&self) -> usize {
        if self.tip.log.takes_seat(0) { 1 } else { 2 }
    }

    /// Whether the host has signed anything that plays with this guest.
    fn has_begun(&self) -> bool {
        self.has_entry_after(Seat::Creator, self.seat_entry())
            || self.tip.resigners().any(|it| it == Seat::Creator)
    }
}

impl<'a> Judge<'a> {
    /// Each of `games` is with another guest. Several that have begun are a fork by the host, which never helps him:
    /// each guest keeps a win or a draw, and he wins only against a guest who says so.
    pub fn rule_on_guests(&self, mut games: Vec<Branch<'a>>) -> (Branch<'a>, OtherGuests) {
        let begun = games.iter().filter(|game| game.has_begun()).count();
        let own_guest = self.insider.and_then(|insider| insider.held.log.key_of(Seat::Guest));
        for game in &mut games {
            let is_hosts_win = game.is_won_by(Seat::Creator);
            game.counts &= match game.has_begun() {
                true => begun == 1 || !is_hosts_win || self.has_chosen(Seat::Guest, game, game.seat_entry()),
                false => is_hosts_win || own_guest == Some(game.guest()),
            };
        }
        let precedence = |(_, game): &(usize, &Branch)| {
            let for_the_guest = worth(game.outcome(), game.tip.log.side_of(Seat::Guest));
            (own_guest == Some(game.guest()), game.has_begun(), for_the_guest, game.entries())
        };
        let (place, _) = games.iter().enumerate().max_by_key(precedence).expect("there are several");
        let mut standing = games.swap_remove(place);
        let mut others = OtherGuests::default();
        for other in &games {
            let Some(entry) = other.tip.log.parting_from(&standing.tip.log) else { continue };
            let fork = Fork::between(standing.tip, other.tip, entry);
            if other.has_begun() && standing.has_begun() {
                standing = standing.disputed_by(fork.by_the_host(other.tip));
            } else if fork.signer.is_some() {
                standing = standing.disputed_by(fork);
            }
            if other.has_begun() {
                others.games.push((other.guest(), other.outcome()));
                others.has_lost_seat |= self.is_insider(Seat::Guest) && !standing.has_begun();
            }
        }
        (standing, others)
    }
}
