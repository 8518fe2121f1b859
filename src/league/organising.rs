//! Signing a league and its rulings. Each is stored before it is handed over.

use super::error::{Cause, LeagueError};
use super::fields::check_name;
use super::roster::{Member, ROSTER, check_members};
use super::ruling::{Order, RULING, Verdict};
use super::shelf::{item_of, stem_of};
use super::table::{Progress, Table};
use crate::game::{Rules, Setup, Side};
use crate::log::{PublicKey, Statement, game_field};
use crate::player::{Environment, Notice, Player, PlayerError, Storage};

/// The words for a result that is no member's win.
const WORDS: [(&str, Verdict); 2] = [("draw", Verdict::Drawn), ("void", Verdict::Void)];

/// A league that is to be signed.
pub struct Plan {
    pub name: String,
    pub rules: &'static Rules,
    pub options: Vec<(String, String)>,
    pub members: Vec<Member>,
    pub is_double: bool,
    pub days: u8,
}

/// A ruling as the organiser has typed it.
pub enum Decision<'a> {
    /// `result` is a member's name, `draw` or `void`.
    Result {
        pairing: usize,
        result: &'a str,
    },
    NewKey {
        member: &'a str,
        key: PublicKey,
    },
}

pub struct SignedRuling {
    pub serial: u32,
    /// What it says, in a sentence or two.
    pub words: String,
    pub text: String,
}

fn verdict_of_word(word: &str) -> Option<Verdict> {
    WORDS.iter().find(|(each, _)| word.eq_ignore_ascii_case(each)).map(|(_, verdict)| *verdict)
}

impl Plan {
    fn check(&self) -> Result<(), String> {
        check_name(&self.name)?;
        for Member { name, .. } in &self.members {
            check_name(name)?;
            if verdict_of_word(name).is_some() {
                return Err(format!(
                    "a ruling could not tell the member {name} from the result of that name"
                ));
            }
        }
        check_members(&self.members)
    }

    fn fields(&self, salt: [u8; 16]) -> Result<Vec<Vec<u8>>, PlayerError> {
        let options = Setup::new(self.rules, &self.options, false)?.listed(self.rules);
        let mut fields = vec![
            salt.to_vec(),
            self.name.clone().into_bytes(),
            game_field(self.rules.name(), &options).into_bytes(),
            vec![if self.is_double { 2 } else { 1 }],
            vec![self.days],
        ];
        for Member { name, key } in &self.members {
            fields.extend([name.clone().into_bytes(), key.to_bytes().to_vec()]);
        }
        Ok(fields)
    }
}

impl Table {
    fn order_for(&self, decision: &Decision) -> Result<Order, LeagueError> {
        match *decision {
            Decision::Result { pairing, result } => {
                Ok(Order::Result { pairing, verdict: self.verdict_for(pairing, result)? })
            }
            Decision::NewKey { member, key } => self.new_key_order(self.roster.member_called(member)?, key),
        }
    }

    fn verdict_for(&self, number: usize, result: &str) -> Result<Verdict, LeagueError> {
        let pairing = self.row(number)?.pairing;
        if let Some(verdict) = verdict_of_word(result) {
            return Ok(verdict);
        }
        let winner = self.roster.member_called(result).ok();
        let side = Side::BOTH.into_iter().find(|side| Some(pairing.members[side.index()]) == winner);
        let [first, second] = self.roster.names_in(pairing);
        let choices =
            || Cause::BadRuling(format!("pairing {number} goes to {first} or {second}, or is draw or void"));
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
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Returns the league's id, and the notice of a first key.
    pub(crate) async fn found_league(&self, plan: &Plan) -> Result<(String, Option<Notice>), LeagueError> {
        plan.check().map_err(Cause::BadPlan)?;
        let fields = plan.fields(self.random()?)?;
        let (key, key_made) = self.own_secret_key().await?;
        let statement = Statement::sign(ROSTER, fields, &key);
        self.keep_aside(&stem_of(statement.digest, 0), ".json", &item_of(&statement, self.now())).await?;
        Ok((hex::encode(statement.digest), key_made))
    }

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
            let statement = Statement::sign(RULING, order.fields(league, serial), &key);
            // The item's name is the claim to the serial, so two runs at once do not share one.
            let name = format!("{}-1.json", stem_of(league, serial));
            let item = item_of(&statement, self.now());
            if self.storage().replace(&name, None, Some(&item)).await.map_err(PlayerError::from)? {
                self.hear_members_of(&[table.id()]).await?;
                let words = table.order_words(serial, &order);
                return Ok(SignedRuling { serial, words, text: statement.to_string() });
            }
        }
        Err(Cause::BadRuling("the serial numbers are used up".to_owned()).into())
    }
}
