using System.Collections.Generic;
using UnityEngine;
using Description = System.ComponentModel.DescriptionAttribute;

namespace UnityMCP.Samples
{
    /// <summary>A tiny game that an assistant can set up, play and check. Add it to an object, and press Play.</summary>
    public class Arena : MonoBehaviour
    {
        public enum Enemy { Rat, Bat, Ogre }

        static readonly List<Transform> Enemies = new List<Transform>();

        public float speed = 4;
        public int health = 100;

        // The assistant sees a tool named spawn_wave, with these three arguments.
        [AITool("Spawn enemies in a ring around the origin. Gives how many are alive.")]
        public static int SpawnWave(Enemy enemy, int count = 3, [Description("In metres.")] float radius = 5)
        {
            for (int i = 0; i < count; i++)
            {
                float angle = 2 * Mathf.PI * i / count;
                var spawned = new GameObject(enemy.ToString()).transform;
                spawned.position = new Vector3(Mathf.Cos(angle), 0, Mathf.Sin(angle)) * radius;
                Enemies.Add(spawned);
            }
            // Goes to the assistant's log, and leaves the Console alone.
            AI.Log($"A wave of {count} {enemy}s");
            Enemies.RemoveAll(gone => gone == null);
            return Enemies.Count;
        }

        // send_event with the name "heal" and the data {"amount": 20} calls this, and gets its value back.
        void OnEnable() => AI.On<int>("heal", amount => health += amount);

        void Update()
        {
            foreach (var enemy in Enemies)
            {
                if (enemy == null) continue;
                enemy.position = Vector3.MoveTowards(enemy.position, transform.position, speed * Time.deltaTime);
                if (enemy.position != transform.position) continue;
                health -= 10;
                // get_result with the name "hits" waits for the first, and then gives all so far.
                AI.Result("hits").Append(new { enemy = enemy.name, health, frame = Time.frameCount });
                Destroy(enemy.gameObject);
            }
        }
    }
}
