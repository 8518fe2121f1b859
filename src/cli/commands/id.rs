use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::{Context, Message, notice_facts};
use crate::cli::failure::Failure;
use crate::cli::mail::Sendmail;
use crate::cli::remedy::for_error;
use crate::cli::source::{is_standard_stream, text_of};
use crate::notation::{counted, excerpt, printable};
use crate::player::{KeyImport, PlayerError};
use crate::transport::{is_plain_address, page_address};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print your private key, to carry it to another machine. pbm backup saves your games too
    #[arg(long, conflicts_with_all = ["import", "new"])]
    export: bool,
    /// With --export, print your key as a link, which moves it into the web page at this address
    #[arg(long, value_name = "ADDRESS", requires = "export", value_parser = page_address)]
    link: Option<String>,
    /// Use the private key in this file or link. pbm keeps your earlier key for the games that you began with it
    #[arg(long, value_name = "FILE", conflicts_with = "new")]
    import: Option<PathBuf>,
    /// Make a new key, for example if you have lost yours. pbm keeps any earlier key for the games that you began with it
    #[arg(long)]
    new: bool,
    /// Set the name that your opponents see, and print your sign-up for a league. Give "" to remove it
    #[arg(long)]
    name: Option<String>,
    /// Store the web page's address, so that every mail has a link to its game. Give "" to remove it
    #[arg(long, value_name = "ADDRESS", value_parser = page_or_none)]
    page: Option<String>,
    /// Store the address that your mails come from. Give "" to remove it
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
    /// Store the program that --send runs on this machine, such as 'msmtp -t'. It must take the recipients from the mail.
    /// Give "" to remove it
    #[arg(long, value_name = "COMMAND")]
    sendmail: Option<String>,
}

#[derive(Serialize)]
struct Facts<'a> {
    key: String,
    name: Option<String>,
    notices: Vec<Message>,
    page: Option<String>,
    email: Option<String>,
    sendmail: Option<String>,
    sign_up: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<&'a str>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Context { player, output, .. } = context;
    arguments.check_mail()?;
    if let Some(name) = &arguments.name {
        choose_name(name, context).await?;
    }
    if let Some(page) = &arguments.page {
        store_page(page, context).await?;
    }
    if let Some(address) = &arguments.email {
        store_address(address, context).await?;
    }
    if let Some(command) = &arguments.sendmail {
        store_sendmail(command, context).await?;
    }
    if let Some(source) = &arguments.import {
        import(source, context).await?;
        output.advise("The key is imported. Your public key is:");
    } else if arguments.new {
        tell_of(&player.make_new_key().await?, context);
        output.advise("You have a new key. To back it up: pbm backup <file>\nYour public key is:");
    }
    let (key, key_made) = player.own_key().await?;
    context.tell(&key_made);
    let name =
        player.own_name().await.inspect_err(|error| output.warn(&for_error(error))).unwrap_or_default();
    let sign_up = player.sign_up().await.ok();
    let settings = player.settings().await.unwrap_or_default();
    let mut facts = Facts {
        key: key.to_string(),
        name,
        notices: notice_facts(&key_made),
        page: settings.page,
        email: settings.email,
        sendmail: player.machine_settings().await.unwrap_or_default().sendmail,
        sign_up: sign_up.as_deref(),
        secret: None,
        link: None,
    };
    if !arguments.export {
        // Programs read the key from here, so the line takes its place only when a name is all that was given.
        let only_names = arguments.name.is_some() && arguments.import.is_none() && !arguments.new;
        if let Some(line) = sign_up.as_ref().filter(|_| only_names) {
            output.advise(
                "The line below is needed only for a league, and holds no secret.\nTo sign up for a \
                 league, send its organiser this line:",
            );
            return output.report(|| facts, || format!("{line}\n"));
        }
        let sets_up_mail = arguments.email.is_some() || arguments.sendmail.is_some();
        if sets_up_mail {
            output.advise("Your public key is:");
        }
        output.report(|| facts, || format!("{key}\n"))?;
        if let Some(line) = sign_up.filter(|_| !sets_up_mail) {
            output.advise(&format!("To sign up for a league, send its organiser:\n{line}"));
        }
        return Ok(());
    }
    let secret = player.export_key().await?;
    player.note_key_copied().await;
    facts.secret = Some(secret.trim_end().to_owned());
    let Some(address) = &arguments.link else {
        output.advise("This is your private key. Whoever has it can sign as you, so send it to no one.");
        return output.report(|| facts, || secret);
    };
    let link = player.seat_link(address).await?;
    facts.link = Some(&link);
    output.advise(
        "This link holds your private key. Whoever has it can sign as you, so send it only to yourself.",
    );
    output.report(|| facts, || format!("{link}\n"))
}

async fn choose_name(name: &str, context: &Context) -> Result<()> {
    context.player.set_own_name(name).await.map_err(|error| match error {
        // The way out that a contact's name is given does not fit here.
        PlayerError::BadName { .. } => Failure::usage(error.to_string()),
        _ => Failure::of_player(&error),
    })?;
    context.output.advise(&match context.player.own_name().await? {
        Some(name) => {
            format!("Your name is set.\nYour opponents will see you as {name}.")
        }
        None => "Your name is removed. Your messages no longer hold it.".to_owned(),
    });
    Ok(())
}

fn page_or_none(typed: &str) -> Result<String, &'static str> {
    if typed.is_empty() { Ok(String::new()) } else { page_address(typed) }
}

async fn store_page(address: &str, context: &Context) -> Result<()> {
    let page = (!address.is_empty()).then(|| address.to_owned());
    context.player.change_settings(|settings| settings.page.clone_from(&page)).await?;
    context.output.advise(&match page {
        Some(page) => format!("Every mail now has a link that opens its game at {page}"),
        None => "The page's address is removed. A mail now has a link only if you add --link.".to_owned(),
    });
    Ok(())
}

impl Arguments {
    /// Comes first, so that a mistake in one setting stores none.
    fn check_mail(&self) -> Result<()> {
        if let Some(address) = self.email.as_ref().filter(|it| !it.is_empty() && !is_plain_address(it)) {
            return Err(PlayerError::BadAddress(excerpt(address)).into());
        }
        self.sendmail.as_deref().filter(|it| !it.is_empty()).map(Sendmail::parse).transpose()?;
        Ok(())
    }
}

async fn store_address(address: &str, context: &Context) -> Result<()> {
    let email = (!address.is_empty()).then(|| address.to_owned());
    context.player.change_settings(|settings| settings.email.clone_from(&email)).await?;
    context.output.advise(&match email {
        Some(email) => format!("Your mails now come from {email}."),
        None => "No address of yours is stored now.".to_owned(),
    });
    Ok(())
}

async fn store_sendmail(command: &str, context: &Context) -> Result<()> {
    let sendmail = (!command.is_empty()).then(|| command.to_owned());
    context.player.change_machine_settings(|settings| settings.sendmail.clone_from(&sendmail)).await?;
    context.output.advise(&match sendmail {
        Some(command) => {
            format!("On this machine, --send now gives each mail to: {}", printable(command.chars()))
        }
        None => "No program for --send is stored now.".to_owned(),
    });
    Ok(())
}

fn is_link(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"://").is_some()
}

async fn import(source: &Path, context: &Context) -> Result<()> {
    let text = key_text(source, context)?;
    let import = context.player.import_key(&text).await?;
    // A link can come from anyone, so even a script is told.
    if is_link(&text) && import.earlier_kept_in.is_some() {
        context.output.warn(
            "New games now use the key from this link. If someone else made the link, they can move for you in those \
             games. To undo this, give your earlier key's file to pbm id --import.",
        );
    }
    tell_of(&import, context);
    Ok(())
}

/// What was given may be the key itself, in any shape, so it is not repeated.
fn key_text(source: &Path, context: &Context) -> Result<Vec<u8>> {
    let typed = source.as_os_str().as_encoded_bytes();
    if is_standard_stream(source) || source.exists() {
        return text_of(source, 16, context);
    }
    if is_link(typed) {
        context.output.warn(
            "Your shell's history may now hold your private key. Next time paste it: pbm id --import -",
        );
        return Ok(typed.to_vec());
    }
    let message = "There is no such file. --import takes the name of a file that holds the key, and not the key \
                   itself.\nTo paste the key: pbm id --import -";
    Err(Failure::new("file", message).into())
}

fn tell_of(import: &KeyImport, context: &Context) {
    if let Some(place) = &import.earlier_kept_in {
        context.output.advise(&format!(
            "Your earlier key is kept in {place}. pbm still uses it for the games that you began with it."
        ));
    }
    if import.games_signed_elsewhere > 0 {
        context.output.warn(&format!(
            "You have played {} with this key on another machine, so pbm may not have your newest moves. Before you \
             move, open the last log that you sent in each game, or give your sent mail to pbm import. Play each \
             game on one machine.",
            counted(import.games_signed_elsewhere, "stored game")
        ));
    }
}
