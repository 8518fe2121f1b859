//! Signing a league. It is stored before it is handed over.

use super::error::{Cause, LeagueError};
use super::fields::check_name;
use super::result_words::is_word_for_a_result;
use super::roster::{Member, ROSTER, check_members};
use super::shelf::{Keeping, item_of, stem_of};
use crate::game::{Rules, Setup};
use crate::log::{Statement, game_field, looks_like};
use crate::player::{Environment, Notice, Player, PlayerError, Storage};

/// A league that is to be signed.
pub struct Plan {
    pub name: String,
    pub rules: &'static Rules,
    pub options: Vec<(String, String)>,
    pub members: Vec<Member>,
    pub is_double: bool,
    pub days: u8,
}

/// What an organiser may sign, which is less than a reader must accept.
pub fn check_new_members(earlier: &[Member], new: &[Member]) -> Result<(), String> {
    let all = [earlier, new].concat();
    check_members(&all)?;
    for (index, Member { name, .. }) in all.iter().enumerate().skip(earlier.len()) {
        check_name(name)?;
        if is_word_for_a_result(name) {
            return Err(format!("a ruling could not tell the member {name} from the result of that name"));
        }
        let is_alike = looks_like(name);
        if let Some(other) = all[..index].iter().find(|other| is_alike(&other.name)) {
            return Err(format!(
                "the names {} and {name} look alike, so ask one of them to sign up with another",
                other.name
            ));
        }
    }
    Ok(())
}

impl Plan {
    fn check(&self) -> Result<(), String> {
        check_name(&self.name)?;
        check_new_members(&[], &self.members)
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

impl<S: Storage, E: Environment> Player<S, E> {
    /// Returns the league's id, and the notice of a first key.
    pub(crate) async fn found_league(&self, plan: &Plan) -> Result<(String, Option<Notice>), LeagueError> {
        plan.check().map_err(Cause::BadPlan)?;
        let fields = plan.fields(self.random()?)?;
        let (key, key_made) = self.own_secret_key().await?;
        let statement = Statement::sign(ROSTER, fields, &key);
        self.keep_aside(
            &stem_of(statement.digest, 0),
            ".json",
            &item_of(&statement, self.now(), Keeping::default()),
        )
        .await?;
        self.note_leagues().await?;
        Ok((hex::encode(statement.digest), key_made))
    }
}
