//! Signing a ruling. It is stored before it is handed over.

use super::error::{Cause, LeagueError};
use super::organising::check_new_members;
use super::pairing_row::PairingRow;
use super::result_words::{PLAYED, verdict_of_word};
use super::roster::Member;
use super::ruling::{Order, RULING, Verdict, Withdrawal};
use super::second_games::Progress;
use super::shelf::{Keeping, item_of, stem_of};
use super::table::Table;
use crate::log::{PublicKey, Statement};
use crate::player::{Environment, Player, PlayerError, Storage};

/// A ruling as the organiser has typed it.
pub enum Decision<'a> {
    /// `result` is a member's name, `draw`, `void` or `played`.
    Result {
        pairing: usize,
        result: &'a str,
    },
    NewKey {
        member: &'a str,
        key: PublicKey,
    },
    Withdraw {
        member: &'a str,
    },
    Add(Member),
}

pub struct SignedRuling {
    pub serial: u32,
    /// What it says, in a sentence or two.
    pub words: String,
    pub text: String,
    /// Whether earlier releases leave it out.
    pub needs_this_release: bool,
}

impl Table {
    fn order_for(&self, decision: &Decision) -> Result<Order, LeagueError> {
        match *decision {
            Decision::Result { pairing, result } if result.eq_ignore_ascii_case(PLAYED) => {
                self.lifting(pairing)
            }
            Decision::Result { pairing, result } => {
                Ok(Order::Result { pairing, verdict: self.verdict_for(pairing, result)? })
            }
            Decision::NewKey { member, key } => self.new_key_order(self.roster.member_called(member)?, key),
            Decision::Withdraw { member } => self.withdrawing(self.roster.member_called(member)?),
            Decision::Add(ref member) => self.adding(member.clone()),
        }
    }

    fn verdict_for(&self, number: usize, result: &str) -> Result<Verdict, LeagueError> {
        let pairing = self.row(number)?.pairing;
        if let Some(verdict) = verdict_of_word(result) {
            return Ok(verdict);
        }
        let winner = self.roster.member_called(result).ok();
        let side = winner.and_then(|member| pairing.side_of(member));
        let [first, second] = self.roster.names_in(pairing);
        let choices = || {
            Cause::BadRuling(format!(
                "pairing {number} goes to {first} or {second}, or is draw, void or played"
            ))
        };
        Ok(Verdict::Won(side.ok_or_else(choices)?))
    }

    fn new_key_order(&self, member: usize, key: PublicKey) -> Result<Order, LeagueError> {
        let newest = self.keys_of(member).last();
        let holder = self.rulings.holder_of(key).filter(|&holder| holder != member || newest == Some(key));
        if let Some(holder) = holder {
            return Err(Cause::BadRuling(format!("that key is {}'s already", self.name_of(holder))).into());
        }
        let own_rows = self.rows.iter().filter(|row| row.pairing.members.contains(&member));
        let started = own_rows.filter(|row| !matches!(row.progress, Progress::Unstarted | Progress::Invited));
        Ok(Order::NewKey { member, key, started: started.map(|row| row.pairing.number).collect() })
    }

    fn lifting(&self, pairing: usize) -> Result<Order, LeagueError> {
        if self.row(pairing)?.rulings.last().is_none_or(|ruling| ruling.verdict.is_none()) {
            return Err(Cause::BadRuling(format!("pairing {pairing} has no ruling to lift")).into());
        }
        Ok(Order::Lift { pairing })
    }

    /// As in a chess round robin, a member's results stay only if they have finished at least half of their games. The
    /// ruling says which case it is, so a game that comes late cannot change that.
    fn withdrawing(&self, member: usize) -> Result<Order, LeagueError> {
        let own_rows = self.rows.iter().filter(|row| row.pairing.members.contains(&member));
        let (settled, open): (Vec<&PairingRow>, Vec<_>) = own_rows.partition(|row| row.verdict().is_some());
        if self.has_withdrawn(member) && open.is_empty() {
            return Err(Cause::BadRuling(format!("{} has withdrawn already", self.name_of(member))).into());
        }
        let finished = settled.iter().filter(|row| row.verdict() != Some(Verdict::Void)).count();
        let withdrawal = match finished >= open.len() {
            true => Withdrawal::ForfeitAllBut(settled.iter().map(|row| row.pairing.number).collect()),
            false => Withdrawal::VoidAll,
        };
        Ok(Order::Withdraw { key: self.roster.members[member].key, withdrawal })
    }

    fn adding(&self, member: Member) -> Result<Order, LeagueError> {
        if let Some(holder) = self.rulings.holder_of(member.key) {
            return Err(Cause::BadRuling(format!("that key is {}'s already", self.name_of(holder))).into());
        }
        check_new_members(&self.roster.members, std::slice::from_ref(&member)).map_err(Cause::BadRuling)?;
        Ok(Order::Add { place: self.roster.members.len(), member })
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    pub(crate) async fn rule(
        &self,
        table: &Table,
        decision: &Decision<'_>,
    ) -> Result<SignedRuling, LeagueError> {
        let organiser = table.roster.organiser();
        let not_organiser =
            || Cause::NotOrganiser { league: table.name().into(), organiser: organiser.short() };
        let key = self.secret_key_of(organiser).await?.ok_or_else(not_organiser)?;
        let order = table.order_for(decision)?;
        let league = table.roster.id();
        for serial in (table.rulings.highest_serial..u32::MAX).map(|serial| serial + 1) {
            let statement = Statement::sign(RULING, order.fields(league, serial, organiser), &key);
            // The item's name is the claim to the serial, so two runs at once do not share one.
            let name = format!("{}-1.json", stem_of(league, serial));
            let item = item_of(&statement, self.now(), Keeping::default());
            if self.storage().replace(&name, None, Some(&item)).await.map_err(PlayerError::from)? {
                self.hear_members_of(&[table.id()]).await?;
                self.note_leagues().await?;
                let words = table.order_words(serial, &order);
                return Ok(SignedRuling {
                    serial,
                    words,
                    text: statement.to_string(),
                    needs_this_release: order.is_new_to_earlier_releases(),
                });
            }
            if matches!(order, Order::Add { .. }) {
                let fault = "another ruling was signed at the same moment, so give the command again";
                return Err(Cause::BadRuling(fault.to_owned()).into());
            }
        }
        Err(Cause::BadRuling("the serial numbers are used up".to_owned()).into())
    }
}
