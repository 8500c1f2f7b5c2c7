worker: referee serve
