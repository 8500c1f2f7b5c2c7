"""Discord's gateway: one shard, which can be resumed."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from tests.process.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Gateway:
    def __init__(self, token):
        self.token = token
        self.url = None
        self.identifies = self.resumes = 0
        self.connected = asyncio.Event()
        self._socket = self._transport = self._session = None
        # Every event of the session, for a resume to replay.
        self._events = []

    async def dispatch(self, name, data):
        event = {"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(json.dumps(event))
        if self.connected.is_set():
            with suppress(ConnectionError):
                await self._socket.send_str(self._events[-1])

    def cut(self):
        """As a failing network would, with no closing frame."""
        self.connected.clear()
        self._transport.abort()

    async def close(self, code):
        self.connected.clear()
        if code == 4009:
            self._session = None
        await self._socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._socket, self._transport = socket, request.transport
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, **frame.json())
        if self._socket is socket:
            self.connected.clear()
        return socket

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and d["intents"] & PRIVILEGED_INTENTS:
            await socket.close(code=4014)
        elif op == IDENTIFY:
            self.identifies += 1
            self._session, self._events = f"session-{self.identifies}", []
            await self.dispatch("READY", payloads.ready(self._session, self.url))
            await self.dispatch("GUILD_CREATE", payloads.server())
            await self._catch_up(socket, 0)
        elif op == RESUME and d["session_id"] == self._session:
            self.resumes += 1
            await self.dispatch("RESUMED", {})
            await self._catch_up(socket, d["seq"])
        elif op == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _catch_up(self, socket, seen):
        while seen < len(self._events):
            await socket.send_str(self._events[seen])
            seen += 1
        self.connected.set()
