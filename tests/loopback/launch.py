"""`python -m tests.loopback.launch PORT` runs the real entry point against the loopback Discord."""

import sys

import bot


def main():
    # As in bot.py, workers import this module again and must not pay for Discord.
    import discord.gateway
    import discord.http
    from yarl import URL

    port = int(sys.argv.pop())
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    return bot.main()


if __name__ == "__main__":
    sys.exit(main())
