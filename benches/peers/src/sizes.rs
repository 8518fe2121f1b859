//! How long logs are.

use crate::games::{random_game, usual_game};

pub fn run() {
    println!("| Game | Invitation | Turns | Readable | Packed |\n|---|---|---|---|---|");
    for rules in pbm::games::ALL {
        let logs = usual_game(rules);
        let end = logs.last().unwrap();
        let (turns, readable) = (end.view(None).position().turns(), end.log().to_string().len());
        println!(
            "| {} | {} | {turns} | {readable} | {} |",
            rules.name(),
            logs[0].to_string().len(),
            end.packed().len()
        );
    }
    let long_games =
        (0..).map(|seed| random_game(&pbm::games::DRAUGHTAGONS, seed, 200)).filter(|logs| logs.len() == 201);
    let seal_length = |log: &str| log.splitn(5, '/').last().unwrap().len();
    let (mut bits, mut fixed) = (Vec::new(), 0);
    for logs in long_games.take(500) {
        let (packed, readable) = (logs[200].packed(), logs[200].log().to_string());
        let ranks = seal_length(&packed) - seal_length(&readable);
        bits.push(ranks as f64 * 6.0 / 200.0);
        fixed = packed.len() - ranks;
    }
    let (mean, most) = (bits.iter().sum::<f64>() / 500.0, bits.iter().copied().fold(0.0, f64::max));
    println!(
        "\n200 random turns of Draughtagons, 500 games: mean {mean:.2} bits a turn, most {most:.2}, {fixed} fixed characters"
    );
}
