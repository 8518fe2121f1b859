//! Two bots play Windmills by message through the library, and a third party checks the result.
//!
//!     cargo run --example play_by_library

use pbm::log::SecretKey;
use pbm::referee::{Invitation, Match};

/// One player's whole job: find the log in a message, look, move and reply. `None` once the game is over.
fn reply(
    message: &str,
    key: &SecretKey,
    salt: [u8; 16],
) -> Result<Option<String>, Box<dyn std::error::Error>> {
    // A real client first compares this with the newest log that it has stored, and refuses an old one or a fork.
    let game = pbm::transport::find(message.as_bytes())?.game;
    let view = game.view(Some(key));
    let Some(turn) = pbm::bot::choose(view.position(), salt[0].into(), |nodes| nodes >= 2_000) else {
        return Ok(None);
    };
    Ok(Some(format!("Your move!\n{}", game.play(key, &turn.to_string(), salt)?)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A real client draws its key, the seed and each salt from the system's randomness.
    let players = [(SecretKey::from_bytes([1; 32]), [3; 16]), (SecretKey::from_bytes([2; 32]), [4; 16])];
    let invitation = Invitation::new(&pbm::games::WINDMILLS, [5; 8]);
    let mut message = Match::start(&invitation, &players[0].0, players[0].1)?.to_string();
    for (key, salt) in players.iter().cycle() {
        let Some(answer) = reply(&message, key, *salt)? else { break };
        message = answer;
    }

    let game = pbm::transport::find(message.as_bytes())?.game;
    let view = game.view(None);
    println!("{}\nresult: {}\n{game}", pbm::render::text(&view.scene()), view.state()["result"]);
    Ok(())
}
