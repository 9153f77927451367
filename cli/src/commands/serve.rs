//! `merels serve`

use crate::context::Context;
use crate::exit::{self, Doing, Failure, Result, Status};
use merels_api::Settings;
use merels_language::Language;
use merels_server::{Capacity, GamesFolder, Lobby, Server, Site, WebAddress};
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen. 0.0.0.0:9624 lets your network in; port 0 picks a free one
    #[arg(
        long,
        value_name = "ADDR:PORT",
        default_value = "127.0.0.1:9624",
        value_parser = parse_listen
    )]
    listen: SocketAddr,
    /// The page's address behind a reverse proxy, for the links to friends
    #[arg(long, value_name = "URL")]
    public_url: Option<WebAddress>,
    /// Let the pages of this site, or of any with '*', call the API. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = parse_origin)]
    allow_origin: Vec<String>,
    /// The database of games between friends [default: games/PORT.redb in the platform's data
    /// folder]
    #[arg(
        long,
        value_name = "FILE",
        env = "MERELS_GAMES",
        hide_env_values = true
    )]
    games: Option<PathBuf>,
}

fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = text.to_socket_addrs().into_iter().flatten();
    addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or("give an address and a port, as in 127.0.0.1:9624")
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    if text == "*" {
        Ok(text.to_owned())
    } else {
        text.parse().map(|address: WebAddress| address.origin())
    }
}

fn warn(message: &str) {
    exit::warn(message);
}

fn cannot_keep_games(file: &Path) -> String {
    let file = file.display();
    format!("cannot keep games in {file}; name another file with --games")
}

fn games_folder() -> Result<GamesFolder> {
    Ok(GamesFolder(merels_local::data_folder()?.join("games")))
}

fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).doing(format!(
        "cannot listen on {address}; choose another address with --listen"
    ))
}

/// Listens on a port that was picked before and is free again, and opens its games.
fn resume(ip: IpAddr) -> Option<(TcpListener, Lobby)> {
    let folder = games_folder().ok()?;
    folder.picked_ports().into_iter().find_map(|port| {
        let listener = TcpListener::bind((ip, port)).ok()?;
        let lobby = folder.open(port, warn).ok()?;
        Some((listener, lobby))
    })
}

fn open_games_of_port(port: u16, was_picked: bool) -> Result<Lobby> {
    let folder = games_folder()?;
    let lobby = folder.open(port, warn).map_err(Failure::other);
    let lobby = lobby.doing(cannot_keep_games(&folder.file(port)))?;
    if was_picked && let Err(error) = folder.note_picked(port) {
        exit::warn(format_args!(
            "cannot note the port for the next start: {error}"
        ));
    }
    Ok(lobby)
}

/// The socket, and the games or why none can be kept. A file that the user has named must open.
fn listen_with_games(args: &Args) -> Result<(TcpListener, Result<Lobby>)> {
    if let Some(file) = &args.games {
        let listener = listen(args.listen)?;
        let lobby = Lobby::open(file, warn).map_err(Failure::other);
        return Ok((listener, Ok(lobby.doing(cannot_keep_games(file))?)));
    }
    let takes_any_port = args.listen.port() == 0;
    if takes_any_port && let Some((listener, lobby)) = resume(args.listen.ip()) {
        return Ok((listener, Ok(lobby)));
    }
    let listener = listen(args.listen)?;
    let lobby = open_games_of_port(listener.local_addr()?.port(), takes_any_port);
    Ok((listener, lobby))
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (listener, lobby) = listen_with_games(&args)?;
    let site = Site {
        address: listener.local_addr()?,
        public_url: args.public_url,
        guests: args.allow_origin,
    };

    // The program that started the server may close the pipe once it has the address. So a failed
    // write is no reason to stop serving.
    let _ = writeln!(io::stdout(), "{}", site.local_url());
    match site.shared_url() {
        Some(url) => exit::warn(format_args!("friends can reach it at {url}")),
        None if site.address.ip().is_unspecified() => {
            exit::warn("no address for friends was found; give one with --listen or --public-url");
        }
        None => exit::warn("to let friends on your network in, add --listen 0.0.0.0:9624"),
    }
    // The server's own messages leave the folder out, since visitors see them.
    exit::warn(format_args!(
        "the tables' folder is {}",
        context.folder.display()
    ));
    if let Err(cause) = &lobby {
        exit::warn(format_args!("games between friends are off: {cause}"));
    }
    let settings = Settings {
        rules: context.choice,
        metric: context.metric,
        language: Language::english(),
    };
    let threads = rayon::current_num_threads();
    let capacity = Capacity::claim(threads);
    if capacity.is_reduced() {
        let connections = capacity.connections();
        exit::warn(format_args!(
            "the limit on open files leaves room for {connections} connections; see ulimit -n"
        ));
    }
    let tables = context.tables.clone();
    let server = Server {
        site,
        tables,
        settings,
        lobby: lobby.ok(),
        threads,
        capacity,
        warn,
    };
    merels_server::run(listener, server)?;
    Ok(Status::Done)
}
