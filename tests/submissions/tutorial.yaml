# The first tutorial handed in as one file, with all of its mistakes at once and its demo code.
- name: first-tutorial-in-one-file
  alone: true
  files:
    maze.py: |
      # 用栈和队列解决迷宫问题
      class MyStack:
          def __init__(self):
              self.stack = []

          def push(self, data):
              self.stack.append(data)

          def pop(self):
              return self.stack.pop()

          def get_pop(self):
              return self.stack[-1]

          def is_empty(self):
              return len(self.stack) == 0

          def __str__(self):
              return " -> ".join(str(i) for i in self.stack)


      class MyQueue:
          def __init__(self, size=100):
              self.queue = [None for _ in range(size)]
              self.size = size
              self.rear = 0  # 队尾
              self.front = 0  # 队首

          def append(self, data):
              if self.is_filled():
                  raise IndexError("队列已满")
              self.rear = (self.rear + 1) % self.size
              self.queue[self.rear] = data

          def pop(self):
              if self.is_empty():
                  raise IndexError("队列为空")
              self.rear = (self.rear - 1) % self.size
              return self.queue[self.rear]

          def appendleft(self, data):
              if self.is_filled():
                  raise IndexError("队列已满")
              self.queue[self.front] = data
              self.front = (self.front - 1) % self.size

          def popleft(self):
              if self.is_empty():
                  raise IndexError("队列为空")
              self.front = (self.front + 1) % self.size
              return self.queue[self.front]

          def is_empty(self):
              return self.rear == self.front

          def is_filled(self):
              return (self.rear + 1) % self.size == self.front

          def __str__(self):
              if self.is_empty():
                  return "NULL"
              count = (self.rear - self.front) % self.size
              return " -> ".join(str(self.queue[(self.front + 1 + i) % self.size]) for i in range(count))


      dirs = [
          lambda x, y: (x - 1, y),  # 上
          lambda x, y: (x + 1, y),  # 下
          lambda x, y: (x, y - 1),  # 左
          lambda x, y: (x, y + 1),  # 右
      ]


      def maze_stack(maze, start_xy, end_xy):
          stack = MyStack()
          stack.push(start_xy)
          while not stack.is_empty():
              cur = stack.get_pop()
              if cur == end_xy:
                  print(stack)
                  return True
              for d in dirs:
                  nxt = d(cur[0], cur[1])
                  if maze[nxt[0]][nxt[1]] == 0:
                      stack.push(nxt)
                      maze[nxt[0]][nxt[1]] = 2  # 标记走过
                      break
              else:
                  stack.pop()
          print("没有路")
          return False


      def maze_queue(maze, start_xy, end_xy):
          queue = MyQueue()
          queue.append((start_xy[0], start_xy[1], -1))
          path = []
          while not queue.is_empty():
              cur = queue.pop()
              path.append(cur)
              if (cur[0], cur[1]) == end_xy:
                  print_path(path)
                  return True
              x, y = cur[0], cur[1]
              for nxt in [(x + 1, y), (x - 1, y), (x, y - 1), (x, y + 1)]:
                  if maze[nxt[0]][nxt[1]] == 0:
                      queue.append((nxt[0], nxt[1], len(path) - 1))
                      maze[nxt[0]][nxt[1]] = 2
          print("没有路")
          return False


      maze = [
          [1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
          [1, 0, 0, 1, 0, 0, 0, 1, 0, 1],
          [1, 0, 0, 1, 0, 0, 0, 1, 0, 1],
          [1, 0, 0, 0, 0, 1, 1, 0, 0, 1],
          [1, 0, 1, 1, 1, 0, 0, 0, 0, 1],
          [1, 0, 0, 0, 1, 0, 0, 0, 0, 1],
          [1, 0, 1, 0, 0, 0, 1, 0, 0, 1],
          [1, 0, 1, 1, 1, 0, 1, 1, 0, 1],
          [1, 1, 0, 0, 0, 0, 0, 0, 0, 1],
          [1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
      ]
      maze_stack([row[:] for row in maze], (1, 1), (8, 8))
      maze_queue([row[:] for row in maze], (1, 1), (8, 8))
