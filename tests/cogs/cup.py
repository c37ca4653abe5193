"""A tournament on the simulated server, and what its players do."""

import csv
from io import StringIO

from tests.cogs.club import buttons, text


class Cup:
    def __init__(self, club, players):
        self.club, self.players, self.number = club, players, 1

    @classmethod
    async def create(cls, club, players, /, name="Cup", game="pebbles", **options):
        club.members += [club.member(f"P{number}") for number in range(len(club.members), players)]
        cup = cls(club, club.members[:players])
        cup.answer = await club.slash(club.admin, "tournament create", name=name, game=game, **options)
        for member in cup.players:
            await club.press(member, "Sign up")
        return cup

    @classmethod
    async def start(cls, club, players, /, **options):
        cup = await cls.create(club, players, **options)
        await club.press(club.admin, "Start")
        return cup

    @property
    def hosted(self):
        return self.club.host.tournaments.look(self.number)

    @property
    def state(self):
        return self.hosted.tournament

    @property
    def card(self):
        return next(post for post in self.club.posts() if post.id == self.hosted.card)

    def thread(self, table):
        return next(thread for thread in self.club.channel.threads if thread.id == table.channel)

    def users_at(self, table):
        return [self.state.entrants[player].user for player in table.players]

    def members_at(self, table):
        return [next(m for m in self.players if m.id == user) for user in self.users_at(table)]

    def seated_in(self, round_number):
        return sorted(user for table in self.state.tables_of(round_number) for user in self.users_at(table))

    async def play(self, table, asleep=()):
        """To its end. The clock runs when only those who are asleep are awaited."""
        club, thread = self.club, self.thread(table)
        while not club.game(thread).result:
            if awake := [member for member in club.awaited(thread) if member not in asleep]:
                await club.move(awake[0], thread)
            else:
                game = club.game(thread)
                await club.wait(min(map(game.deadline, game.clocks)) - club.now + 1)

    async def play_round(self):
        for table in self.state.running:
            await self.play(table)

    async def play_out(self):
        while self.state.running:
            await self.play_round()

    async def confirm(self, command, label, **options):
        asked = await self.club.slash(self.club.admin, command, **options)
        assert label in buttons(asked.response), text(asked)
        return await self.club.admin.click(asked.response, label=label)

    async def show(self, member, **options):
        return await self.club.slash(member, "tournament show", **options)

    async def spreadsheet(self):
        answer = await self.club.slash(self.club.admin, "tournament csv")
        (file,) = answer.response.attachments
        return list(csv.DictReader(StringIO(self.club.env.backend.cdn.get(file.url).decode("utf-8-sig"))))
