use std::ffi::OsString;

use anyhow::Result;

use super::show::my_view_after;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::report::Style;
use crate::game::Phase;
use crate::notation::{Cell, Order, either};
use crate::referee::Awaits;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// In classic Homebase, the orders that your turn begins with
    orders: Vec<String>,
    /// Only the moves of the piece on this cell
    #[arg(long, value_name = "CELL")]
    from: Option<Cell>,
    /// The moves of the game as it stood after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let output = context.output;
    let opened = open(&arguments.log, context).await?;
    let view = my_view_after(arguments.at, &opened)?;
    if let Some(cell) = arguments.from.filter(|&cell| !view.position().scene().layout.contains(cell)) {
        return Err(Failure::usage(format!("The board has no cell {cell}. pbm show names the cells.")).into());
    }
    let all = match &arguments.orders[..] {
        [] => view.position().orders(),
        given => {
            let (_, position) = view.position().begin_turn(&given.join(" "))?;
            if matches!(position.phase(), Phase::MidTurn(_)) { position.orders() } else { Vec::new() }
        }
    };
    let is_wanted = |order: &&Order| {
        arguments.from.is_none_or(|cell| order.path().is_some_and(|path| path.start() == cell))
    };
    let orders: Vec<String> = all.iter().filter(is_wanted).map(Order::to_string).collect();
    if orders.is_empty() {
        output.advise(&match (view.awaits(), arguments.from) {
            (Some((word @ (Awaits::Join | Awaits::Reveal), _)), _) => {
                format!("The only legal move is {}.", word.name())
            }
            _ if all.is_empty() && !arguments.orders.is_empty() => {
                "That is a whole turn, and no order can follow.".to_owned()
            }
            (_, Some(cell)) if all.iter().any(|order| order.path().is_some()) => {
                format!("No move starts at {cell}.")
            }
            _ if !all.is_empty() => format!("The next order has to be {}.", either(&all)),
            _ => format!("There are no moves to list. {}", view.status()),
        });
    }
    let style = Style::for_stream(&std::io::stdout());
    output.report(
        || &orders,
        || orders.iter().map(|order| style.spell(order, view.position()) + "\n").collect(),
    )
}
